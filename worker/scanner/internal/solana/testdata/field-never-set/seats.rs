use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.seat.owner = ctx.accounts.owner.key();
        ctx.accounts.seat.pool = ctx.accounts.pool.key();
        Ok(())
    }

    pub fn enter(ctx: Context<Act>) -> Result<()> {
        require!(ctx.accounts.seat.visits < 3, SeatError::UsedUp); // want medium `Seat.visits`
        require!(ctx.accounts.seat.laps < 3, SeatError::UsedUp);
        Ok(())
    }

    pub fn leave(ctx: Context<Act>, n: u64) -> Result<()> {
        require!(ctx.accounts.seat.cleared, SeatError::Early); // want `Seat.cleared`
        ctx.accounts.seat.credit -= n; // want `never anything to take`
        ctx.accounts.seat.bonus -= n;
        Ok(())
    }

    pub fn reset(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.visits = 0;
        ctx.accounts.seat.cleared = false;
        // A variable that starts at 0 is not nothing.
        let mut tally = Tally { sum: 0 };
        tally.sum += n;
        ctx.accounts.seat.laps.safe_add_assign(1)?;
        ctx.accounts.seat.bonus = tally.sum;
        emit!(Seen { visits: ctx.accounts.seat.visits });
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = owner, space = 999, seeds = [b"seat", pool.key().as_ref(), owner.key().as_ref()], bump)]
    pub seat: Account<'info, Seat>,
    pub pool: Account<'info, Pool>,
    #[account(mut)]
    pub owner: Signer<'info>,
}

#[derive(Accounts)]
pub struct Act<'info> {
    #[account(mut, has_one = vault)]
    pub pool: Account<'info, Pool>,
    #[account(mut, has_one = owner, has_one = pool)]
    pub seat: Account<'info, Seat>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    pub owner: Signer<'info>,
}

#[account]
pub struct Pool {
    pub vault: Pubkey,
}

#[account]
pub struct Seat {
    pub owner: Pubkey,
    pub pool: Pubkey,
    pub visits: u8,
    pub laps: u8,
    pub cleared: bool,
    pub credit: u64,
    pub bonus: u64,
}
