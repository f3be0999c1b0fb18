use anchor_lang::prelude::*;

pub fn found(ctx: Context<Found>) -> Result<()> {
    ctx.accounts.team.league = ctx.accounts.league.key();
    Ok(())
}

pub fn score_any(ctx: Context<Score>) -> Result<()> {
    ctx.accounts.team.points += ctx.accounts.league.win;
    Ok(())
}

// The player names the league, and the team names the same one.
pub fn score(ctx: Context<Score>) -> Result<()> {
    require_keys_eq!(ctx.accounts.team.league, ctx.accounts.player.league);
    ctx.accounts.team.points += ctx.accounts.league.win;
    Ok(())
}

#[derive(Accounts)]
pub struct Found<'info> {
    pub league: Account<'info, League>,
    #[account(init, payer = payer, space = 48, seeds = [league.key().as_ref(), payer.key().as_ref()], bump)]
    pub team: Account<'info, Team>,
    #[account(mut)]
    pub payer: Signer<'info>,
}

#[derive(Accounts)]
pub struct Score<'info> {
    pub league: Account<'info, League>, // want high `score_any. never compares .league. with .team.league.`
    #[account(has_one = league)]
    pub player: Account<'info, Player>,
    #[account(mut)]
    pub team: Account<'info, Team>,
}

#[account]
pub struct League { pub win: u64 }

#[account]
pub struct Player { pub league: Pubkey }

#[account]
pub struct Team { pub league: Pubkey, pub points: u64 }
