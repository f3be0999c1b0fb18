use anchor_lang::prelude::*;

pub fn convert(ctx: Context<Convert>, n: u64, m: u64) -> Result<()> { // want medium `limit .m.`
    require!(m > 0, PoolError::Zero);
    let out = n * ctx.accounts.vault.amount / (ctx.accounts.inlet.amount + n);
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), out)
}

#[derive(Accounts)]
pub struct Convert<'info> {
    pub vault: Account<'info, TokenAccount>,
    pub inlet: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
