use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.seat.owner = ctx.accounts.owner.key();
        ctx.accounts.seat.pool = ctx.accounts.pool.key();
        Ok(())
    }

    pub fn unstake(ctx: Context<Act>, n: u64) -> Result<()> {
        let now = Clock::get()?.slot;
        ctx.accounts.seat.earned += ctx.accounts.seat.staked * (now - ctx.accounts.seat.since);
        ctx.accounts.seat.since = now;
        ctx.accounts.seat.staked -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn stake(ctx: Context<Act>, n: u64) -> Result<()> {
        let now = Clock::get()?.slot;
        ctx.accounts.seat.earned += ctx.accounts.seat.staked * (now - ctx.accounts.seat.since);
        ctx.accounts.seat.since = now;
        ctx.accounts.seat.staked += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn unstake_and_collect(ctx: Context<Act>, n: u64) -> Result<()> {
        let due = ctx.accounts.seat.staked * (Clock::get()?.slot - ctx.accounts.seat.since);
        ctx.accounts.seat.since = Clock::get()?.slot;
        ctx.accounts.seat.staked -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), due)?;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn stake_late(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.staked += n; // want `without first bringing`
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn stake_for_nothing(ctx: Context<Act>, n: u64) -> Result<()> {
        let now = Clock::get()?.slot;
        ctx.accounts.seat.earned += ctx.accounts.seat.staked * (now - ctx.accounts.seat.since);
        ctx.accounts.seat.since = now;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n) // want `books none of it`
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
    pub staked: u64,
    pub earned: u64,
    pub since: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
