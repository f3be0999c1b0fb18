use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.seat.owner = ctx.accounts.owner.key();
        ctx.accounts.seat.pool = ctx.accounts.pool.key();
        Ok(())
    }

    pub fn sell_gross(ctx: Context<Act>, n: u64, least: u64) -> Result<()> {
        let gross = n * ctx.accounts.pool.assets / ctx.accounts.pool.shares;
        let net = gross - gross / 100;
        require!(gross >= least, PoolError::TooLittle); // want `before it takes off a fee`
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), net)
    }

    pub fn sell_net(ctx: Context<Act>, n: u64, least: u64) -> Result<()> {
        let gross = n * ctx.accounts.pool.assets / ctx.accounts.pool.shares;
        let net = gross - gross / 100;
        require!(net >= least, PoolError::TooLittle);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), net)
    }

    pub fn buy(ctx: Context<Act>, n: u64, max_price: u64) -> Result<()> {
        require!(ctx.accounts.pool.price <= max_price, PoolError::TooDear);
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n * ctx.accounts.pool.price)
    }

    pub fn order(ctx: Context<Act>, n: u64, max_price: u64) -> Result<()> { // want `never enforces`
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.owner, n * ctx.accounts.pool.price)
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
    pub price: u64,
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
