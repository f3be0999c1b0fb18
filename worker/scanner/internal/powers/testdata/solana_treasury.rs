use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn name_spender(ctx: Context<Govern>, spender: Pubkey) -> Result<()> {
        ctx.accounts.club.spender = spender; // power: withdraw
        Ok(())
    }

    pub fn rename(ctx: Context<Govern>, title: u64) -> Result<()> {
        ctx.accounts.club.title = title;
        Ok(())
    }

    pub fn spend(ctx: Context<Spend>, amount: u64) -> Result<()> {
        let route = system_program::Transfer { from: ctx.accounts.purse.to_account_info(), to: ctx.accounts.payee.to_account_info() };
        let seeds: &[&[u8]] = &[b"purse", &[ctx.bumps.purse]];
        system_program::transfer(CpiContext::new_with_signer(system_program::ID, route, &[seeds]), amount)
    }
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, seeds = [b"club"], bump, has_one = steward)]
    pub club: Account<'info, Club>,
    pub steward: Signer<'info>,
}

#[derive(Accounts)]
pub struct Spend<'info> {
    #[account(seeds = [b"club"], bump, has_one = spender)]
    pub club: Account<'info, Club>,
    #[account(mut, seeds = [b"purse"], bump)]
    pub purse: SystemAccount<'info>,
    #[account(mut)]
    pub payee: SystemAccount<'info>,
    pub spender: Signer<'info>,
}

#[account]
pub struct Club {
    pub steward: Pubkey,
    pub spender: Pubkey,
    pub title: u64,
}
