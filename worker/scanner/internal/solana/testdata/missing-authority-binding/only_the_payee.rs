use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn retract(ctx: Context<Retract>) -> Result<()> {
        Ok(())
    }

    // The maker gets the rent, but has no say.
    pub fn retract_any(ctx: Context<RetractAny>) -> Result<()> {
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Retract<'info> {
    #[account(mut, close = refund, has_one = maker)]
    pub offer: Account<'info, Offer>,
    pub maker: Signer<'info>,
    #[account(mut, address = offer.maker)]
    pub refund: UncheckedAccount<'info>,
}

#[derive(Accounts)]
pub struct RetractAny<'info> {
    #[account(mut, close = refund)]
    pub offer: Account<'info, Offer>,
    pub maker: Signer<'info>, // want `never compares it with .offer.maker.`
    #[account(mut, address = offer.maker)]
    pub refund: UncheckedAccount<'info>,
}

#[account]
pub struct Offer {
    pub maker: Pubkey,
    pub sponsor: Pubkey,
    pub ends: i64,
}
