use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn found(ctx: Context<Found>) -> Result<()> {
        ctx.accounts.card.club = ctx.accounts.club.key();
        ctx.accounts.card.motion_number = ctx.accounts.earlier.number;
        ctx.accounts.motion.club = ctx.accounts.club.key();
        ctx.accounts.agenda.items[0].motion = ctx.accounts.earlier.key();
        Ok(())
    }

    pub fn back(ctx: Context<Back>) -> Result<()> {
        require!(ctx.accounts.card.motion_number > 0, ClubError::Blank);
        ctx.accounts.motion.backing += ctx.accounts.card.weight;
        Ok(())
    }

    pub fn back_soundly(ctx: Context<BackSoundly>) -> Result<()> {
        let (card, motion) = (&ctx.accounts.card, &mut ctx.accounts.motion);
        require!((card.club, card.motion_number) == (motion.club, motion.number), ClubError::Stranger);
        motion.backing += card.weight;
        Ok(())
    }

    pub fn second(ctx: Context<Second>) -> Result<()> {
        ctx.accounts.motion.seconded = true;
        Ok(())
    }

    pub fn tally(ctx: Context<Tally>) -> Result<()> {
        for pair in ctx.remaining_accounts.chunks_exact(2) {
            let listed = Account::<Motion>::try_from(&pair[0])?; // want `a caller can list any`
            ctx.accounts.agenda.backing += listed.backing;
        }
        require_keys_eq!(ctx.accounts.agenda.items[0].motion, ctx.accounts.first.key());
        Ok(())
    }

    pub fn tally_soundly(ctx: Context<Tally>) -> Result<()> {
        for (item, info) in ctx.accounts.agenda.items.iter().zip(ctx.remaining_accounts) {
            require_keys_eq!(item.motion, info.key());
            ctx.accounts.agenda.backing += Account::<Motion>::try_from(info)?.backing;
        }
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Found<'info> {
    pub club: Account<'info, Club>,
    #[account(has_one = club)]
    pub earlier: Account<'info, Motion>,
    #[account(init, payer = user, space = 99, seeds = [&earlier.number.to_le_bytes()], bump)]
    pub card: Account<'info, Card>,
    #[account(init, payer = user, space = 99)]
    pub motion: Account<'info, Motion>,
    #[account(init, payer = user, space = 99)]
    pub agenda: Account<'info, Agenda>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Back<'info> {
    pub card: Account<'info, Card>, // want `never compares their`
    #[account(mut)]
    pub motion: Account<'info, Motion>,
}

#[derive(Accounts)]
pub struct BackSoundly<'info> {
    pub card: Account<'info, Card>,
    #[account(mut)]
    pub motion: Account<'info, Motion>,
}

#[derive(Accounts)]
pub struct Second<'info> {
    pub card: Account<'info, Card>, // want `belongs to another`
    #[account(mut)]
    pub motion: Account<'info, Motion>,
}

#[derive(Accounts)]
pub struct Tally<'info> {
    #[account(mut)]
    pub agenda: Account<'info, Agenda>,
    pub first: UncheckedAccount<'info>,
}

#[account]
pub struct Motion {
    pub club: Pubkey,
    pub number: u64,
    pub backing: u64,
    pub seconded: bool,
}
