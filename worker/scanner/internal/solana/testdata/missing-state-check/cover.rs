use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.seat.owner = ctx.accounts.owner.key();
        ctx.accounts.seat.pool = ctx.accounts.pool.key();
        Ok(())
    }

    pub fn pledge(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.pledged += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn borrow(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.debt += n + n / 100;
        require!(ctx.accounts.seat.debt * 2 <= ctx.accounts.seat.pledged, LoanError::Uncovered);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn borrow_freely(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.debt += n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n) // want high `without holding it against`
    }

    pub fn release_by_value(ctx: Context<Act>, n: u64) -> Result<()> {
        // Another instruction keeps the valuation up to date.
        require!(n <= ctx.accounts.seat.spare, LoanError::Uncovered);
        ctx.accounts.seat.pledged -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn repay(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.debt -= n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn release(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.pledged -= n;
        require!(ctx.accounts.seat.debt * 2 <= ctx.accounts.seat.pledged, LoanError::Uncovered);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn release_freely(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.pledged -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n) // want high `take back what backs`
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
    pub pledged: u64,
    pub debt: u64,
    pub spare: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
