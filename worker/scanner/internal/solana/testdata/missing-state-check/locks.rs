use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn stake(ctx: Context<Move>, n: u64) -> Result<()> {
        ctx.accounts.stake.amount += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)
    }

    pub fn unstake(ctx: Context<Move>, n: u64) -> Result<()> {
        require!(Clock::get()?.unix_timestamp >= ctx.accounts.stake.until, StakeError::Locked);
        ctx.accounts.stake.amount -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), n)
    }

    pub fn leave(ctx: Context<Move>) -> Result<()> { // want `without waiting for its .until.`
        let all = std::mem::take(&mut ctx.accounts.stake.amount);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), all)
    }

    pub fn leave_at_a_cost(ctx: Context<Move>) -> Result<()> {
        let all = std::mem::take(&mut ctx.accounts.stake.amount);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), all - all / 10)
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

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
