use anchor_lang::prelude::*;

pub fn enter(ctx: Context<Enter>) -> Result<()> {
    if let Some(usher) = ctx.accounts.hall.usher {
        require_keys_eq!(usher, ctx.accounts.usher.key()); // want `never requires its signature`
    }
    ctx.accounts.seat.taken = true;
    Ok(())
}

pub fn enter_soundly(ctx: Context<Enter>) -> Result<()> {
    if let Some(warden) = ctx.accounts.hall.warden {
        require!(ctx.accounts.usher.is_signer && warden == ctx.accounts.usher.key(), HallError::Refused);
    }
    ctx.accounts.seat.taken = true;
    Ok(())
}

#[derive(Accounts)]
pub struct Enter<'info> {
    pub hall: Account<'info, Hall>,
    #[account(mut, has_one = guest)]
    pub seat: Account<'info, Seat>,
    pub guest: Signer<'info>,
    pub usher: UncheckedAccount<'info>,
}
