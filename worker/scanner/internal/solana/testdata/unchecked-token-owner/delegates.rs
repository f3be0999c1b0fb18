use anchor_lang::prelude::*;

pub fn swap(ctx: Context<Swap>, n: u64) -> Result<()> {
    pay_out(&ctx.accounts.source, &ctx.accounts.inlet, ctx.accounts.pool.to_account_info(), n)?; // want `the program's own tokens`
    pay_out(&ctx.accounts.outlet, &ctx.accounts.target, ctx.accounts.pool.to_account_info(), n / 2)
}

pub fn swap_soundly(ctx: Context<Swap>, n: u64) -> Result<()> {
    require_keys_neq!(ctx.accounts.source.key(), ctx.accounts.inlet.key());
    pay_out(&ctx.accounts.source, &ctx.accounts.inlet, ctx.accounts.pool.to_account_info(), n)?;
    pay_out(&ctx.accounts.outlet, &ctx.accounts.target, ctx.accounts.pool.to_account_info(), n / 2)
}

// Telling the direction from the account does not make it a vault.
pub fn swap_either_way(ctx: Context<Loose>, n: u64) -> Result<()> {
    let out = if ctx.accounts.inlet.key() == ctx.accounts.pool.inlet { n / 2 } else { n * 2 };
    pay_in(&ctx.accounts.source, &ctx.accounts.inlet, &ctx.accounts.user, n)?; // want `can pay themselves`
    pay_out(&ctx.accounts.outlet, &ctx.accounts.target, ctx.accounts.pool.to_account_info(), out)
}

#[derive(Accounts)]
pub struct Swap<'info> {
    #[account(has_one = inlet, has_one = outlet)]
    pub pool: Account<'info, Pool>,
    pub source: Account<'info, TokenAccount>,
    pub inlet: Account<'info, TokenAccount>,
    pub outlet: Account<'info, TokenAccount>,
    pub target: Account<'info, TokenAccount>,
}

#[derive(Accounts)]
pub struct Loose<'info> {
    #[account(has_one = outlet)]
    pub pool: Account<'info, Pool>,
    pub source: Account<'info, TokenAccount>,
    pub inlet: Account<'info, TokenAccount>,
    pub outlet: Account<'info, TokenAccount>,
    pub target: Account<'info, TokenAccount>,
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
