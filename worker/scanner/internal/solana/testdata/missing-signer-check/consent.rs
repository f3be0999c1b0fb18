use anchor_lang::prelude::*;

pub fn agree(ctx: Context<Agree>) -> Result<()> {
    require!(!ctx.accounts.voice.agreed, VoteError::Twice);
    ctx.accounts.voice.agreed = true;
    Ok(())
}

pub fn lapse(ctx: Context<Lapse>) -> Result<()> {
    require!(Clock::get()?.slot > ctx.accounts.voice.deadline, VoteError::Early);
    ctx.accounts.voice.lapsed = true;
    Ok(())
}

#[derive(Accounts)]
pub struct Agree<'info> {
    #[account(mut, seeds = [member.key().as_ref()], bump)]
    pub voice: Account<'info, Voice>,
    pub member: UncheckedAccount<'info>, // want medium `without the signature`
}

#[derive(Accounts)]
pub struct Lapse<'info> {
    #[account(mut, seeds = [member.key().as_ref()], bump)]
    pub voice: Account<'info, Voice>,
    pub member: UncheckedAccount<'info>,
}
