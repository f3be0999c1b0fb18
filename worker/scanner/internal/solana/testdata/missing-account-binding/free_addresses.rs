use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn admit(ctx: Context<Admit>) -> Result<()> {
        Ok(())
    }

    pub fn enter_loosely(ctx: Context<EnterLoosely>) -> Result<()> {
        require!(ctx.accounts.ban.data_is_empty(), ClubError::Banned);
        ctx.accounts.club.visits += 1;
        Ok(())
    }

    pub fn enter(ctx: Context<Enter>) -> Result<()> {
        require!(ctx.accounts.ban.data_is_empty(), ClubError::Banned);
        ctx.accounts.club.visits += 1;
        Ok(())
    }

    pub fn tidy_any(ctx: Context<TidyAny>) -> Result<()> {
        let rent = ctx.accounts.note.lamports();
        ctx.accounts.note.sub_lamports(rent)?;
        ctx.accounts.guest.add_lamports(rent)
    }

    pub fn tidy_own(ctx: Context<TidyOwn>) -> Result<()> {
        let rent = ctx.accounts.note.lamports();
        ctx.accounts.note.sub_lamports(rent)?;
        ctx.accounts.guest.add_lamports(rent)
    }
}

#[derive(Accounts)]
pub struct Admit<'info> {
    #[account(init, payer = host, space = 9, seeds = [b"pass", guest.key().as_ref()], bump)]
    pub pass: Account<'info, Pass>,
    pub guest: UncheckedAccount<'info>,
    #[account(mut, address = HOST)]
    pub host: Signer<'info>,
}

#[derive(Accounts)]
pub struct EnterLoosely<'info> {
    #[account(mut)]
    pub club: Account<'info, Club>,
    pub pass: Account<'info, Pass>, // want `issued for somebody else`
    pub ban: UncheckedAccount<'info>, // want `any empty account`
    pub guest: Signer<'info>,
}

#[derive(Accounts)]
pub struct Enter<'info> {
    #[account(mut)]
    pub club: Account<'info, Club>,
    #[account(seeds = [b"pass", guest.key().as_ref()], bump)]
    pub pass: Account<'info, Pass>,
    #[account(seeds = [b"ban", guest.key().as_ref()], bump)]
    pub ban: UncheckedAccount<'info>,
    pub guest: Signer<'info>,
}

#[derive(Accounts)]
pub struct TidyAny<'info> {
    #[account(mut)]
    pub note: UncheckedAccount<'info>, // want `any account of the program`
    #[account(mut)]
    pub guest: Signer<'info>,
}

#[derive(Accounts)]
pub struct TidyOwn<'info> {
    #[account(mut, seeds = [b"note", guest.key().as_ref()], bump)]
    pub note: UncheckedAccount<'info>,
    #[account(mut)]
    pub guest: Signer<'info>,
}

#[account]
pub struct Club {
    pub visits: u64,
}

#[account]
pub struct Pass {
    pub spare: u8,
}
