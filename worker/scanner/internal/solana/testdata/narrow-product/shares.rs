use anchor_lang::prelude::*;

fn mul_div(a: u128, b: u128, c: u128) -> u128 {
    a * b / c
}

pub fn deposit(ctx: Context<Deposit>, n: u64) -> Result<()> {
    let (supply, assets) = (ctx.accounts.shares.supply, ctx.accounts.vault.amount);
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)?;
    let narrow = n.checked_mul(supply).unwrap().checked_div(assets).unwrap(); // want medium `two amounts in 64 bits`
    let wide = n as u128 * supply as u128 / assets as u128;
    let widened = mul_div(n.into(), supply.into(), assets.into());
    let fee = n * ctx.accounts.pool.fee / ctx.accounts.pool.scale;
    Ok(())
}

#[derive(Accounts)]
pub struct Deposit<'info> {
    pub pool: Account<'info, Pool>,
    pub shares: Account<'info, Mint>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
