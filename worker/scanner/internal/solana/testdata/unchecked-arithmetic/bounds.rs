use anchor_lang::prelude::*;

pub fn buy_at_least(ctx: Context<Move>, n: u64) -> Result<()> {
    require!(n >= 1000, ShopError::TooFew);
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n * ctx.accounts.shop.price) // want `Nothing bounds`
}

pub fn buy_at_most(ctx: Context<Move>, n: u64) -> Result<()> {
    require!(n >= 1000 && n <= 5000, ShopError::TooFew);
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n * ctx.accounts.shop.price)
}

pub fn buy_from_stock(ctx: Context<Move>, n: u64) -> Result<()> {
    require!(n <= ctx.accounts.shop.stock, ShopError::SoldOut);
    let cost = (n as u128 * ctx.accounts.shop.price as u128) as u64; // want medium `does not fit`
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, cost)
}

pub fn buy_scaled(ctx: Context<Move>, n: u64) -> Result<()> {
    let cost = (n as u128 * ctx.accounts.shop.price as u128 / 1_000_000) as u64; // want medium `does not fit`
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, cost)
}

pub fn tip(ctx: Context<Move>, n: u64) -> Result<()> {
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, (n as u128 * ctx.accounts.shop.tip_bps as u128 / 10_000) as u64)
}

pub fn withdraw(ctx: Context<Move>, n: u64) -> Result<()> {
    require!(n <= ctx.accounts.vault.amount, ShopError::Empty);
    ctx.accounts.tab.credit -= n; // want `Nothing bounds`
    Ok(())
}

// No holding is larger than the supply, whose sum is tested.
pub fn issue(ctx: Context<Move>, n: u64) -> Result<()> {
    ctx.accounts.notes.supply = ctx.accounts.notes.supply.checked_add(n).unwrap();
    ctx.accounts.tab.credit += n;
    Ok(())
}

#[derive(Accounts)]
pub struct Move<'info> {
    pub shop: Account<'info, Shop>,
    #[account(mut, seeds = [user.key().as_ref()], bump)]
    pub tab: Account<'info, Tab>,
    pub notes: Account<'info, Mint>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[account]
pub struct Shop {
    pub price: u64,
    pub stock: u64,
    pub tip_bps: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
