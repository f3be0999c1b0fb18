use anchor_lang::prelude::*;

pub fn fund(ctx: Context<Fund>, n: u64) -> Result<()> {
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)?;
    emit!(Funded { total: ctx.accounts.vault.amount }); // want low `without .reload`
    Ok(())
}

#[derive(Accounts)]
pub struct Fund<'info> {
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
