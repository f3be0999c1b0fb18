use anchor_lang::prelude::*;

pub fn offer(ctx: Context<Make>) -> Result<()> {
    ctx.accounts.offer.currency = ctx.accounts.currency.key();
    Ok(())
}

pub fn take(ctx: Context<Take>) -> Result<()> {
    pay_in(&ctx.accounts.wallet, &ctx.accounts.proceeds, &ctx.accounts.user, ctx.accounts.offer.price)?; // want `worthless token`
    pay_out(&ctx.accounts.vault, &ctx.accounts.purse, ctx.accounts.offer.to_account_info(), 1)
}

pub fn take_soundly(ctx: Context<Take>) -> Result<()> {
    require_keys_eq!(ctx.accounts.proceeds.mint, ctx.accounts.offer.currency);
    pay_in(&ctx.accounts.wallet, &ctx.accounts.proceeds, &ctx.accounts.user, ctx.accounts.offer.price)?;
    pay_out(&ctx.accounts.vault, &ctx.accounts.purse, ctx.accounts.offer.to_account_info(), 1)
}

#[derive(Accounts)]
pub struct Make<'info> {
    #[account(zero)]
    pub offer: Account<'info, Offer>,
    pub currency: Account<'info, Mint>,
}

#[derive(Accounts)]
pub struct Take<'info> {
    #[account(has_one = vault)]
    pub offer: Account<'info, Offer>,
    #[account(token::authority = offer.maker)]
    pub proceeds: Account<'info, TokenAccount>,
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
