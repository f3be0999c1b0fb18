use anchor_lang::prelude::*;

pub fn count(ctx: Context<Count>) -> Result<()> {
    for ballot in (Ballots { rest: ctx.remaining_accounts.iter() }) {
        require_keys_eq!(ballot.poll, ctx.accounts.poll.key());
        ctx.accounts.poll.ayes += ballot.weight;
    }
    Ok(())
}

pub fn miscount(ctx: Context<Miscount>) -> Result<()> {
    for ballot in (Ballots { rest: ctx.remaining_accounts.iter() }) {
        ctx.accounts.poll.ayes += ballot.weight;
    }
    Ok(())
}

struct Ballots<'a, 'info> {
    rest: Iter<'a, AccountInfo<'info>>,
}

impl<'a, 'info> Iterator for Ballots<'a, 'info> {
    fn next(&mut self) -> Option<Account<'info, Ballot>> {
        Account::<Ballot>::try_from(self.rest.next()?).ok()
    }
}

#[derive(Accounts)]
pub struct Count<'info> {
    #[account(mut)]
    pub poll: Account<'info, Poll>,
}

#[derive(Accounts)]
pub struct Miscount<'info> {
    #[account(mut)]
    pub poll: Account<'info, Poll>, // want `never compares .poll. with .ballot.poll.`
}

#[account]
pub struct Ballot {
    pub poll: Pubkey,
    pub weight: u64,
}

#[account]
pub struct Poll {
    pub ayes: u64,
}
