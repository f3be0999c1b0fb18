use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

#[program]
pub mod example {
    pub fn bid(ctx: Context<Trade>, amount: u64) -> Result<()> {
        ctx.accounts.pool.quote_held += amount;
        take(ctx.accounts, amount)
    }

    pub fn offer(ctx: Context<Trade>, is_bid: bool, amount: u64) -> Result<()> {
        let pool = &mut ctx.accounts.pool;
        let wanted = if is_bid { pool.quote_vault } else { pool.base_vault };
        require_keys_eq!(ctx.accounts.vault.key(), wanted);
        pool.quote_held += amount;
        take(ctx.accounts, amount)
    }

    // A plain transfer of whichever token both ends have.
    pub fn send(ctx: Context<Send>, amount: u64) -> Result<()> {
        let a = &ctx.accounts;
        let parties = Transfer { from: a.from.to_account_info(), to: a.to.to_account_info(), authority: a.user.to_account_info() };
        token::transfer(CpiContext::new(a.token_program.to_account_info(), parties), amount)
    }
}

fn take(a: &Trade, amount: u64) -> Result<()> {
    let parties = Transfer { from: a.wallet.to_account_info(), to: a.vault.to_account_info(), authority: a.user.to_account_info() };
    token::transfer(CpiContext::new(a.token_program.to_account_info(), parties), amount)
}

#[derive(Accounts)]
pub struct Trade<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    pub user: Signer<'info>,
    pub wallet: Account<'info, TokenAccount>,
    #[account(constraint = vault.key() == pool.base_vault || vault.key() == pool.quote_vault)]
    pub vault: Account<'info, TokenAccount>, // want `^.bid. accepts either of two vaults`
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct Send<'info> {
    pub user: Signer<'info>,
    pub mint: Account<'info, Mint>,
    #[account(token::mint = mint)]
    pub from: Account<'info, TokenAccount>,
    #[account(token::mint = mint)]
    pub to: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Pool {
    pub base_vault: Pubkey,
    pub quote_vault: Pubkey,
    pub quote_held: u64,
}
