use anchor_lang::prelude::*;

fn ceiling_division(a: u64, b: u64) -> (u64, u64) {
    (a / b + u64::from(a % b > 0), b)
}

pub fn plus_one(ctx: Context<Trade>, n: u64) -> Result<()> {
    let out = n * ctx.accounts.pool.assets / ctx.accounts.pool.shares + 1; // want `can round up`
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), out)
}

pub fn to_nearest(ctx: Context<Trade>) -> Result<()> {
    let out = (ctx.accounts.stake.shares as f64 / ctx.accounts.pool.shares as f64).round() as u64; // want `round`
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), out)
}

pub fn to_floor(ctx: Context<Trade>) -> Result<()> {
    let out = (ctx.accounts.stake.shares as f64 / ctx.accounts.pool.shares as f64).floor() as u64;
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), out)
}

pub fn from_a_pair(ctx: Context<Trade>, n: u64) -> Result<()> {
    let (out, _) = ceiling_division(n * ctx.accounts.pool.assets, ctx.accounts.pool.shares); // want `ceiling_division`
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), out)
}

pub fn sell(ctx: Context<Trade>, n: u64) -> Result<()> {
    let pool = &ctx.accounts.pool;
    let out = pool.assets - pool.assets * pool.shares / (pool.shares + n);
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, pool.to_account_info(), out) // want `the payout is rounded up`
}

pub fn sell_soundly(ctx: Context<Trade>, n: u64) -> Result<()> {
    let pool = &ctx.accounts.pool;
    let out = pool.assets - (pool.assets * pool.shares).div_ceil(pool.shares + n);
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, pool.to_account_info(), out)
}

pub fn withdraw(ctx: Context<Trade>, n: u64) -> Result<()> {
    ctx.accounts.stake.shares -= n * ctx.accounts.pool.shares / ctx.accounts.pool.assets; // want `the shares that it deducts`
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
}

pub fn withdraw_soundly(ctx: Context<Trade>, n: u64) -> Result<()> {
    ctx.accounts.stake.shares -= (n * ctx.accounts.pool.shares + ctx.accounts.pool.assets - 1) / ctx.accounts.pool.assets;
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
}

pub fn mint(ctx: Context<Trade>, n: u64) -> Result<()> {
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n * ctx.accounts.vault.amount / ctx.accounts.notes.supply)?; // want `what it takes`
    let route = MintTo { mint: ctx.accounts.notes.to_account_info(), to: ctx.accounts.purse.to_account_info(), authority: ctx.accounts.pool.to_account_info() };
    token::mint_to(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", &[255]]]), n)
}

#[derive(Accounts)]
pub struct Trade<'info> {
    pub pool: Account<'info, Pool>,
    #[account(mut, seeds = [user.key().as_ref()], bump)]
    pub stake: Account<'info, Stake>,
    pub notes: Account<'info, Mint>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub purse: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
