use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn post(ctx: Context<Post>, size: u64) -> Result<()> {
        ctx.accounts.desk.resting += size;
        Ok(())
    }

    pub fn pull(ctx: Context<Pull>, id: u64) -> Result<()> {
        require!(ctx.accounts.desk.last_id == id, DeskError::Unknown);
        ctx.accounts.desk.resting -= ctx.accounts.desk.last_size;
        Ok(())
    }

    pub fn pull_last(ctx: Context<PullLast>, id: u64) -> Result<()> {
        require!(ctx.accounts.desk.last_id == id, DeskError::Unknown);
        ctx.accounts.desk.resting -= ctx.accounts.desk.last_size;
        Ok(())
    }

    // Anybody may bring a desk up to date, under a name that no other instruction compares.
    pub fn roll(ctx: Context<Roll>) -> Result<()> {
        ctx.accounts.desk.rolled_at = Clock::get()?.unix_timestamp;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Post<'info> {
    pub caller: Signer<'info>,
    #[account(mut, constraint = desk.trader == caller.key())]
    pub desk: Account<'info, Desk>,
}

#[derive(Accounts)]
pub struct Pull<'info> {
    pub caller: Signer<'info>,
    #[account(mut, constraint = desk.trader == caller.key())]
    pub desk: Account<'info, Desk>,
}

#[derive(Accounts)]
pub struct PullLast<'info> {
    pub caller: Signer<'info>, // want `unlike every other instruction .* .desk.trader.`
    // A gate that a venue may leave unset does not stand in for the trader.
    pub gate: Option<Signer<'info>>,
    #[account(mut, constraint = desk.gate == gate.as_ref().map(|g| g.key()))]
    pub desk: Account<'info, Desk>,
}

#[derive(Accounts)]
pub struct Roll<'info> {
    pub keeper: Signer<'info>,
    #[account(mut)]
    pub desk: Account<'info, Desk>,
}

#[account]
pub struct Desk {
    pub trader: Pubkey,
    pub gate: Option<Pubkey>,
    pub resting: u64,
    pub last_id: u64,
    pub last_size: u64,
    pub rolled_at: i64,
}
