use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.seat.owner = ctx.accounts.owner.key();
        ctx.accounts.seat.pool = ctx.accounts.pool.key();
        Ok(())
    }

    pub fn join_up(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.shares += (n * ctx.accounts.pool.shares).div_ceil(ctx.accounts.pool.assets); // want `can round up`
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn join(ctx: Context<Act>, n: u64) -> Result<()> {
        ctx.accounts.seat.shares += n * ctx.accounts.pool.shares / ctx.accounts.pool.assets;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n)
    }

    pub fn quit_up(ctx: Context<Act>, n: u64) -> Result<()> {
        let gross = (n * ctx.accounts.pool.assets).div_ceil(ctx.accounts.pool.shares); // want `can round up`
        ctx.accounts.seat.shares -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), gross - gross / 100)
    }

    pub fn quit(ctx: Context<Act>, n: u64) -> Result<()> {
        let gross = n * ctx.accounts.pool.assets / ctx.accounts.pool.shares;
        ctx.accounts.seat.shares -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), gross - gross.div_ceil(100))
    }

    pub fn evict(ctx: Context<Act>) -> Result<()> {
        let worth = ctx.accounts.wallet.amount;
        let burnt = worth * ctx.accounts.pool.shares / ctx.accounts.pool.assets;
        ctx.accounts.pool.assets -= worth;
        let route = Burn { mint: ctx.accounts.vault.to_account_info(), from: ctx.accounts.wallet.to_account_info(), authority: ctx.accounts.owner.to_account_info() };
        token::burn(CpiContext::new(token::ID, route), burnt) // want `other holders pay`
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
    pub shares: u64,
    pub assets: u64,
}

#[account]
pub struct Seat {
    pub owner: Pubkey,
    pub pool: Pubkey,
    pub shares: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
