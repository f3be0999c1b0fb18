use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

pub fn collect(ctx: Context<Collect>) -> Result<()> {
    let before = ctx.accounts.vault.amount;
    invoke(&harvest(), &[])?;
    ctx.accounts.vault.reload()?;
    require_eq!(ctx.accounts.vault.amount - before, ctx.accounts.pool.due);
    Ok(())
}

pub fn audit(ctx: Context<Collect>) -> Result<()> {
    require_eq!(ctx.accounts.vault.amount - 1, ctx.accounts.pool.due); // want `.audit. fails unless`
    Ok(())
}

#[derive(Accounts)]
pub struct Collect<'info> {
    #[account(has_one = vault)]
    pub pool: Account<'info, Pool>,
    pub vault: Account<'info, TokenAccount>,
}
