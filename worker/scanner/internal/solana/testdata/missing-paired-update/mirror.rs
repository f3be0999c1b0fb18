use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn stake(ctx: Context<Move>, n: u64) -> Result<()> {
        ctx.accounts.stake.amount += n;
        ctx.accounts.farm.staked += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)
    }

    pub fn unstake(ctx: Context<Move>, n: u64) -> Result<()> {
        ctx.accounts.stake.amount -= n; // want `and not .Farm.staked.`
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.farm.to_account_info(), n)
    }

    pub fn accrue(ctx: Context<Move>) -> Result<()> {
        ctx.accounts.farm.index += ctx.accounts.farm.rate / ctx.accounts.farm.staked;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Move<'info> {
    #[account(mut)]
    pub farm: Account<'info, Farm>,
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
