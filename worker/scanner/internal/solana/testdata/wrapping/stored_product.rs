use anchor_lang::prelude::*;

pub fn outbid(ctx: Context<Bid>, n: u64) -> Result<()> {
    let least = ctx.accounts.lot.best * (100 + ctx.accounts.lot.step as u64) / 100;
    require!(n > least && ctx.accounts.lot.rounds * ctx.accounts.lot.pause < DAY, LotError::TooLow);
    ctx.accounts.lot.best = n;
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)
}

#[derive(Accounts)]
pub struct Bid<'info> {
    #[account(mut)]
    pub lot: Account<'info, Lot>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[account]
pub struct Lot {
    pub best: u64,
    pub step: u16,
    pub rounds: u64,
    pub pause: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
