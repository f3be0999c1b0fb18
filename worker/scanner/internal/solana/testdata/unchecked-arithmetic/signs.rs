use anchor_lang::prelude::*;

pub fn spend_signed(ctx: Context<Spend>, amount: u64) -> Result<()> {
    let change = amount as i64; // want medium `from .u64. to .i64.`
    require!(change <= ctx.accounts.tab.net, TabError::TooMuch);
    ctx.accounts.tab.net = ctx.accounts.tab.net.checked_sub(change).unwrap();
    Ok(())
}

pub fn spend_positive(ctx: Context<Spend>, amount: u64) -> Result<()> {
    let change = amount as i64;
    require!(change > 0 && change <= ctx.accounts.tab.net, TabError::TooMuch);
    ctx.accounts.tab.net = ctx.accounts.tab.net.checked_sub(change).unwrap();
    Ok(())
}

pub fn spend_limited(ctx: Context<Spend>, amount: u64) -> Result<()> {
    require!(amount <= MOST, TabError::TooMuch);
    ctx.accounts.tab.net = ctx.accounts.tab.net.checked_sub(amount as i64).unwrap();
    Ok(())
}

#[derive(Accounts)]
pub struct Spend<'info> {
    #[account(mut)]
    pub tab: Account<'info, Tab>,
}

#[account]
pub struct Tab { pub net: i64 }
