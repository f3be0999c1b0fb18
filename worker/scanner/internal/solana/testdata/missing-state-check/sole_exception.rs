use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.seat.owner = ctx.accounts.owner.key();
        ctx.accounts.seat.pool = ctx.accounts.pool.key();
        Ok(())
    }

    pub fn halt(ctx: Context<Govern>, on: bool) -> Result<()> {
        ctx.accounts.pool.halted = on;
        Ok(())
    }

    pub fn stake(ctx: Context<Act>, n: u64) -> Result<()> {
        require!(!ctx.accounts.pool.halted, PoolError::Halted);
        ctx.accounts.seat.staked += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn tip(ctx: Context<Act>, n: u64) -> Result<()> {
        require!(!ctx.accounts.pool.halted, PoolError::Halted);
        ctx.accounts.seat.tips += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn collect(ctx: Context<Act>) -> Result<()> {
        require!(!ctx.accounts.pool.halted, PoolError::Halted);
        let tips = ctx.accounts.seat.tips;
        ctx.accounts.seat.tips = 0;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), tips)
    }

    pub fn flee(ctx: Context<Act>) -> Result<()> {
        // A way to take back the whole stake is left open on purpose.
        let staked = ctx.accounts.seat.staked;
        ctx.accounts.seat.staked = 0;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), staked)
    }

    pub fn unstake(ctx: Context<Act>, n: u64) -> Result<()> { // want `moves users`
        ctx.accounts.seat.staked -= n;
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

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, has_one = admin)]
    pub pool: Account<'info, Pool>,
    pub admin: Signer<'info>,
}

#[account]
pub struct Pool {
    pub vault: Pubkey,
    pub admin: Pubkey,
    pub halted: bool,
}

#[account]
pub struct Seat {
    pub owner: Pubkey,
    pub pool: Pubkey,
    pub staked: u64,
    pub tips: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
