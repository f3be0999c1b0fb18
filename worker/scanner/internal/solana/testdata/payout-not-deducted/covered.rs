use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn withdraw(ctx: Context<Move>, n: u64) -> Result<()> {
        require!(n <= ctx.accounts.stake.amount, StakeError::TooMuch); // want `changes nothing in that record`
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), n)
    }

    pub fn withdraw_soundly(ctx: Context<Move>, n: u64) -> Result<()> {
        require!(n <= ctx.accounts.stake.amount, StakeError::TooMuch);
        ctx.accounts.stake.amount -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), n)
    }
}

#[derive(Accounts)]
pub struct Move<'info> {
    #[account(mut, seeds = [user.key().as_ref()], bump)]
    pub stake: Account<'info, Stake>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
