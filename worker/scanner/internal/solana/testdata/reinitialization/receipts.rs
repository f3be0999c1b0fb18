use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn vote_again(ctx: Context<VoteAgain>) -> Result<()> {
        ctx.accounts.motion.ayes += ctx.accounts.member.weight;
        Ok(())
    }

    pub fn vote_once(ctx: Context<VoteOnce>) -> Result<()> {
        require!(!ctx.accounts.ballot.cast, MotionError::Voted);
        ctx.accounts.ballot.cast = true;
        ctx.accounts.motion.ayes += ctx.accounts.member.weight;
        Ok(())
    }

    pub fn pledge(ctx: Context<Pledge>, n: u64) -> Result<()> {
        ctx.accounts.ballot.pledged = n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.voter, n)
    }
}

#[derive(Accounts)]
pub struct VoteAgain<'info> {
    #[account(mut)]
    pub motion: Account<'info, Motion>,
    #[account(has_one = voter)]
    pub member: Account<'info, Member>,
    #[account(init_if_needed, payer = voter, space = 99, seeds = [motion.key().as_ref(), voter.key().as_ref()], bump)]
    pub ballot: Account<'info, Ballot>, // want `counted any number of times`
    #[account(mut)]
    pub voter: Signer<'info>,
}

#[derive(Accounts)]
pub struct VoteOnce<'info> {
    #[account(mut)]
    pub motion: Account<'info, Motion>,
    #[account(has_one = voter)]
    pub member: Account<'info, Member>,
    #[account(init_if_needed, payer = voter, space = 99, seeds = [motion.key().as_ref(), voter.key().as_ref()], bump)]
    pub ballot: Account<'info, Ballot>,
    #[account(mut)]
    pub voter: Signer<'info>,
}

#[derive(Accounts)]
pub struct Pledge<'info> {
    #[account(init_if_needed, payer = voter, space = 99, seeds = [voter.key().as_ref()], bump)]
    pub ballot: Account<'info, Ballot>, // want `wipes out`
    #[account(mut, address = VAULT)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    #[account(mut)]
    pub voter: Signer<'info>,
}

#[account]
pub struct Motion {
    pub ayes: u64,
}

#[account]
pub struct Member {
    pub voter: Pubkey,
    pub weight: u64,
}

#[account]
pub struct Ballot {
    pub cast: bool,
    pub pledged: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
