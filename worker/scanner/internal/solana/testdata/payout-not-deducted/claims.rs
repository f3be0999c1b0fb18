use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.seat.owner = ctx.accounts.owner.key();
        ctx.accounts.seat.pool = ctx.accounts.pool.key();
        Ok(())
    }

    pub fn stake(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.staked += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn earn(ctx: Context<Act>) -> Result<()> {
        ctx.accounts.seat.earned += ctx.accounts.pool.rate;
        ctx.accounts.seat.prize = ctx.accounts.pool.rate;
        Ok(())
    }

    pub fn redeem_again(ctx: Context<Act>) -> Result<()> {
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), ctx.accounts.seat.prize) // want `neither changes nor closes`
    }

    pub fn redeem_once(ctx: Context<Act>) -> Result<()> {
        let prize = ctx.accounts.seat.prize;
        ctx.accounts.seat.prize = 0;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), prize)
    }

    pub fn harvest_again(ctx: Context<Act>) -> Result<()> {
        ctx.accounts.seat.seen = Clock::get()?.slot;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), ctx.accounts.seat.earned) // want `takes nothing off`
    }

    pub fn draw_monthly(ctx: Context<Act>) -> Result<()> {
        let now = Clock::get()?.slot;
        require!(now > ctx.accounts.seat.seen + MONTH, SeatError::Early);
        ctx.accounts.seat.seen = now;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), ctx.accounts.seat.earned)
    }

    pub fn unstake_again(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.seen = Clock::get()?.slot;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n) // want `takes nothing off`
    }

    pub fn unstake_shares(ctx: Context<Act>, n: u64) -> Result<()> {
        let shares = n * ctx.accounts.pool.rate / 100;
        ctx.accounts.seat.staked = ctx.accounts.seat.staked.saturating_sub(shares); // want `stops at zero`
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn unstake_unseen(ctx: Context<Act>, n: u64) -> Result<()> {
        // The tracer loses sight of what is changed here.
        let part = elsewhere(n);
        part.staked -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn unstake_once(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.staked = ctx.accounts.seat.staked.checked_sub(n).unwrap();
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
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
    pub rate: u64,
}

#[account]
pub struct Seat {
    pub owner: Pubkey,
    pub pool: Pubkey,
    pub staked: u64,
    pub earned: u64,
    pub prize: u64,
    pub seen: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
