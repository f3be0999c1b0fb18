use anchor_lang::prelude::*;
use anchor_spl::token_interface::{self, Mint, TokenAccount, TokenInterface, TransferChecked};

pub fn deposit(ctx: Context<Trade>, amount: u64) -> Result<()> {
    let a = &ctx.accounts;
    let parties = TransferChecked { from: a.wallet.to_account_info(), mint: a.mint.to_account_info(), to: a.vault.to_account_info(), authority: a.user.to_account_info() };
    let gross = amount + fee_of(&a.mint, amount)?;
    token_interface::transfer_checked(CpiContext::new(a.token_program.to_account_info(), parties), gross, 6)
}

pub fn redeem(ctx: Context<Trade>, shares: u64, least: u64) -> Result<()> {
    let due = shares * ctx.accounts.pool.rate;
    require!(due >= least, PoolError::Slipped); // want `against what leaves .vault.`
    pay(ctx.accounts, due)
}

pub fn redeem_net(ctx: Context<Trade>, shares: u64, least: u64) -> Result<()> {
    let due = shares * ctx.accounts.pool.rate;
    require!(due - fee_of(&ctx.accounts.mint, due)? >= least, PoolError::Slipped);
    pay(ctx.accounts, due)
}

fn fee_of(mint: &InterfaceAccount<Mint>, amount: u64) -> Result<u64> {
    Ok(fee_config(mint.decimals)?.calculate_epoch_fee(0, amount).unwrap())
}

fn pay(a: &Trade, amount: u64) -> Result<()> {
    let parties = TransferChecked { from: a.vault.to_account_info(), mint: a.mint.to_account_info(), to: a.wallet.to_account_info(), authority: a.pool.to_account_info() };
    token_interface::transfer_checked(CpiContext::new_with_signer(a.token_program.to_account_info(), parties, &[&[b"pool", &[1]]]), amount, 6)
}

#[derive(Accounts)]
pub struct Trade<'info> {
    #[account(has_one = vault, has_one = mint)]
    pub pool: Account<'info, Pool>,
    pub user: Signer<'info>,
    pub mint: InterfaceAccount<'info, Mint>,
    pub wallet: InterfaceAccount<'info, TokenAccount>,
    pub vault: InterfaceAccount<'info, TokenAccount>,
    pub token_program: Interface<'info, TokenInterface>,
}
