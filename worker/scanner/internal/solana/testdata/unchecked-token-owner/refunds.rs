use anchor_lang::prelude::*;

pub fn bid(ctx: Context<Bid>, n: u64) -> Result<()> {
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)?;
    pay_out(&ctx.accounts.vault, &ctx.accounts.back, ctx.accounts.lot.to_account_info(), ctx.accounts.lot.best)?; // want `take the refund`
    ctx.accounts.lot.best = n;
    ctx.accounts.lot.leader = ctx.accounts.user.key();
    Ok(())
}

pub fn bid_soundly(ctx: Context<Bid>, n: u64) -> Result<()> {
    require_keys_eq!(ctx.accounts.back.owner, ctx.accounts.lot.leader);
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)?;
    pay_out(&ctx.accounts.vault, &ctx.accounts.back, ctx.accounts.lot.to_account_info(), ctx.accounts.lot.best)?;
    ctx.accounts.lot.best = n;
    ctx.accounts.lot.leader = ctx.accounts.user.key();
    Ok(())
}

pub fn repay(ctx: Context<Repay>, n: u64) -> Result<()> {
    ctx.accounts.lot.owed -= n;
    pay_in(&ctx.accounts.wallet, &ctx.accounts.till, &ctx.accounts.user, n) // want `can pay themselves`
}

pub fn list(ctx: Context<List>) -> Result<()> {
    let route = system_program::Transfer { from: ctx.accounts.user.to_account_info(), to: ctx.accounts.house.to_account_info() };
    system_program::transfer(CpiContext::new(system_program::ID, route), LISTING_FEE) // want `takes its fee as settled`
}

#[derive(Accounts)]
pub struct Bid<'info> {
    #[account(mut, has_one = vault)]
    pub lot: Account<'info, Lot>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub back: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Repay<'info> {
    #[account(mut)]
    pub lot: Account<'info, Lot>,
    #[account(token::mint = lot.currency)]
    pub till: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct List<'info> {
    #[account(init, payer = user, space = 99)]
    pub lot: Account<'info, Lot>,
    pub house: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
