use anchor_lang::prelude::*;

#[program]
pub mod example {
    // Anybody may clear an offer whose time is up.
    pub fn clear(ctx: Context<Clear>) -> Result<()> {
        require!(ctx.accounts.offer.ends < Clock::get()?.unix_timestamp, TooSoon);
        Ok(())
    }

    pub fn retract(ctx: Context<Retract>) -> Result<()> {
        require!(Clock::get()?.unix_timestamp < ctx.accounts.offer.ends, TooLate);
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Clear<'info> {
    #[account(mut, close = refund, has_one = maker)]
    pub offer: Account<'info, Offer>,
    pub maker: UncheckedAccount<'info>,
    #[account(mut, address = offer.sponsor)]
    pub refund: UncheckedAccount<'info>,
}

#[derive(Accounts)]
pub struct Retract<'info> {
    #[account(mut, close = refund, has_one = maker)] // want `never requires its signature`
    pub offer: Account<'info, Offer>,
    pub maker: UncheckedAccount<'info>,
    #[account(mut, address = offer.sponsor)]
    pub refund: UncheckedAccount<'info>,
}

#[account]
pub struct Offer {
    pub maker: Pubkey,
    pub sponsor: Pubkey,
    pub ends: i64,
}
