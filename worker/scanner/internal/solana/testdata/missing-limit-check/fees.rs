use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn set_fee(ctx: Context<Govern>, fee: u16) -> Result<()> {
        if fee > MAX_FEE {
            return err!(FeeError::TooHigh);
        }
        ctx.accounts.config.fee = fee;
        Ok(())
    }

    pub fn set_terms(ctx: Context<Govern>, terms: Terms) -> Result<()> {
        if let Some(fee) = terms.fee {
            ctx.accounts.config.fee = fee; // want medium `keeps that field below`
        }
        ctx.accounts.config.delay = terms.delay;
        Ok(())
    }

    pub fn set_then_test(ctx: Context<Govern>, fee: u16) -> Result<()> {
        ctx.accounts.config.fee = fee;
        require_gte!(MAX_FEE, ctx.accounts.config.fee);
        Ok(())
    }

    pub fn set_capped(ctx: Context<Govern>, fee: u16) -> Result<()> {
        ctx.accounts.config.fee = fee.min(MAX_FEE);
        Ok(())
    }
}

pub struct Terms {
    pub fee: Option<u16>,
    pub delay: u32,
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, has_one = admin)]
    pub config: Account<'info, Config>,
    pub admin: Signer<'info>,
}
