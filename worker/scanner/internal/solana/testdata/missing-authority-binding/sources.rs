use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn found(ctx: Context<Found>) -> Result<()> {
        ctx.accounts.guild.chief = ctx.accounts.user.key();
        Ok(())
    }

    pub fn set_rate(ctx: Context<Govern>, rate: u64) -> Result<()> {
        ctx.accounts.pool.rate = rate;
        Ok(())
    }

    pub fn set_by_guild(ctx: Context<ByGuild>, rate: u64) -> Result<()> {
        ctx.accounts.pool.rate = rate; // want `which anyone can create`
        Ok(())
    }

    // Only the other program can have its address sign.
    pub fn set_by_program(ctx: Context<ByProgram>, rate: u64) -> Result<()> {
        ctx.accounts.pool.rate = rate;
        Ok(())
    }

    pub fn set_by_either(ctx: Context<Anyone>, rate: u64) -> Result<()> {
        require!([ctx.accounts.pool.keeper, COUNCIL].contains(&ctx.accounts.user.key()), PoolError::Refused);
        ctx.accounts.pool.rate = rate;
        Ok(())
    }

    // The keeper can throw the pool open.
    pub fn set_while_open(ctx: Context<Anyone>, rate: u64) -> Result<()> {
        require!(ctx.accounts.pool.is_open || ctx.accounts.pool.keeper == ctx.accounts.user.key(), PoolError::Refused);
        ctx.accounts.pool.rate = rate;
        Ok(())
    }

    pub fn dispense(ctx: Context<Dispense>, n: u64) -> Result<()> {
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), n) // want `as much as the caller asks for`
    }

    // Anybody may send a user what their record says.
    pub fn push(ctx: Context<Push>) -> Result<()> {
        let owed = std::mem::take(&mut ctx.accounts.note.owed);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), owed)
    }

    // The rent of a note that has run out is the reward for clearing it away.
    pub fn sweep(ctx: Context<Sweep>) -> Result<()> {
        require!(Clock::get()?.slot > ctx.accounts.note.expiry, PoolError::Early);
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Found<'info> {
    #[account(init, payer = user, space = 99)]
    pub guild: Account<'info, Guild>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, seeds = [b"pool"], bump, has_one = keeper)]
    pub pool: Account<'info, Pool>,
    pub keeper: Signer<'info>,
}

#[derive(Accounts)]
pub struct ByGuild<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(has_one = chief)]
    pub guild: Account<'info, Guild>,
    pub chief: Signer<'info>,
}

#[derive(Accounts)]
pub struct ByProgram<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(seeds = [b"voice"], bump, seeds::program = COUNCIL)]
    pub voice: Signer<'info>,
}

#[derive(Accounts)]
pub struct Anyone<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Dispense<'info> {
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Push<'info> {
    #[account(mut, seeds = [holder.key().as_ref()], bump)]
    pub note: Account<'info, Note>,
    pub holder: UncheckedAccount<'info>,
    pub vault: Account<'info, TokenAccount>,
    #[account(token::authority = holder)]
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Sweep<'info> {
    #[account(mut, close = user)]
    pub note: Account<'info, Note>,
    pub user: Signer<'info>,
}

#[account]
pub struct Pool {
    pub keeper: Pubkey,
    pub rate: u64,
    pub is_open: bool,
}

#[account]
pub struct Note {
    pub writer: Pubkey,
    pub owed: u64,
    pub expiry: u64,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
