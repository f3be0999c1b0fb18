use anchor_lang::prelude::*;

pub fn issue(ctx: Context<Issue>) -> Result<()> {
    ctx.accounts.ticket.club = ctx.accounts.club.key();
    ctx.accounts.ticket.member = ctx.accounts.member.key();
    Ok(())
}

// That both are of one club leaves the ticket free to be another member's.
pub fn spend(ctx: Context<Spend>) -> Result<()> {
    ctx.accounts.ticket.spent = true;
    Ok(())
}

pub fn stamp(ctx: Context<Stamp>) -> Result<()> {
    ctx.accounts.ticket.seen += 1;
    Ok(())
}

#[derive(Accounts)]
pub struct Issue<'info> {
    pub club: Account<'info, Club>,
    #[account(has_one = club, has_one = holder)]
    pub member: Account<'info, Member>,
    #[account(init, payer = holder, space = 100)]
    pub ticket: Account<'info, Ticket>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct Spend<'info> {
    pub club: Account<'info, Club>,
    #[account(has_one = club, has_one = holder)]
    pub member: Account<'info, Member>, // want `with .ticket.member.`
    #[account(mut, has_one = club)]
    pub ticket: Account<'info, Ticket>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct Stamp<'info> {
    pub club: Account<'info, Club>,
    #[account(has_one = club, has_one = holder)]
    pub member: Account<'info, Member>,
    #[account(mut, has_one = club)]
    pub ticket: Account<'info, Ticket>,
    pub holder: Signer<'info>,
}

#[account]
pub struct Ticket {
    pub club: Pubkey,
    pub member: Pubkey,
    pub spent: bool,
    pub seen: u8,
}
