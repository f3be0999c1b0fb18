use anchor_lang::prelude::*;

pub fn a(ctx: Context<Act>, b: u64) -> Result<()> {
    if Clock::get()?.slot % 6 == b { // want high `clock`
        ctx.accounts.table.count += 1;
    }
    Ok(())
}

pub fn c(ctx: Context<Act>) -> Result<()> {
    ctx.accounts.table.d = Clock::get()?.slot % ctx.accounts.table.count; // want high `clock`
    Ok(())
}

// Nobody knows the argument until it is shown, since only its hash was stored.
pub fn e(ctx: Context<Act>, f: [u8; 32]) -> Result<()> {
    require!(keccak::hash(&f).0 == ctx.accounts.table.g, TableError::Wrong);
    ctx.accounts.table.d = keccak::hashv(&[&f, &Clock::get()?.slot.to_le_bytes()]).0[0] % 6;
    Ok(())
}

#[derive(Accounts)]
pub struct Act<'info> {
    #[account(mut)]
    pub table: Account<'info, Table>,
}
