use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn buy(ctx: Context<Trade>, n: u64) -> Result<()> {
        require!(!ctx.accounts.curve.finished, CurveError::Finished);
        ctx.accounts.curve.raised += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)
    }

    pub fn sell(ctx: Context<Trade>, n: u64) -> Result<()> { // want medium `which stops .buy.`
        ctx.accounts.curve.raised -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.curve.to_account_info(), n)
    }

    // It has a flag of its own to wait for.
    pub fn refund(ctx: Context<Trade>, n: u64) -> Result<()> {
        require!(ctx.accounts.curve.failed, CurveError::Running);
        ctx.accounts.curve.raised -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.curve.to_account_info(), n)
    }
}

#[derive(Accounts)]
pub struct Trade<'info> {
    #[account(mut)]
    pub curve: Account<'info, Curve>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[account]
pub struct Curve {
    pub raised: u64,
    pub finished: bool,
    pub failed: bool,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
