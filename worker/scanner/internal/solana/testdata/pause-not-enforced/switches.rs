use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn halt(ctx: Context<Govern>, on: bool) -> Result<()> {
        ctx.accounts.config.halted = on; // want medium `no code reads that field`
        Ok(())
    }

    pub fn restrict(ctx: Context<Govern>, on: bool) -> Result<()> {
        ctx.accounts.config.restricted = on;
        Ok(())
    }

    pub fn count(ctx: Context<Count>) -> Result<()> {
        require!(ctx.accounts.config.is_open(), CountError::Closed);
        ctx.accounts.config.calls += 1;
        Ok(())
    }
}

impl Config {
    fn is_open(&self) -> bool {
        !self.restricted
    }
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, seeds = [b"config"], bump, has_one = admin)]
    pub config: Account<'info, Config>,
    pub admin: Signer<'info>,
}

#[derive(Accounts)]
pub struct Count<'info> {
    #[account(mut)]
    pub config: Account<'info, Config>,
}

#[account]
pub struct Config {
    pub admin: Pubkey,
    pub halted: bool,
    pub restricted: bool,
    pub calls: u64,
}
