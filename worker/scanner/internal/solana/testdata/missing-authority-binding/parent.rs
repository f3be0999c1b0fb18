use anchor_lang::prelude::*;

#[program]
pub mod fairs {
    use super::*;

    pub fn add_stall(ctx: Context<AddStall>) -> Result<()> {
        ctx.accounts.stall.fair = ctx.accounts.fair.key();
        Ok(())
    }

    pub fn set_rent_openly(ctx: Context<OpenStall>, rent: u64) -> Result<()> {
        ctx.accounts.stall.rent = rent; // want high `belongs to a .Fair. that records its .warden.`
        Ok(())
    }

    pub fn set_rent(ctx: Context<GovernStall>, rent: u64) -> Result<()> {
        ctx.accounts.stall.rent = rent;
        Ok(())
    }

    // Anybody may bring a record up to date.
    pub fn refresh(ctx: Context<OpenStall>) -> Result<()> {
        ctx.accounts.stall.seen = Clock::get()?.slot;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct AddStall<'info> {
    #[account(has_one = warden)]
    pub fair: Account<'info, Fair>,
    #[account(init, payer = warden, space = 56)]
    pub stall: Account<'info, Stall>,
    #[account(mut)]
    pub warden: Signer<'info>,
    pub system_program: Program<'info, System>,
}

#[derive(Accounts)]
pub struct OpenStall<'info> {
    #[account(mut)]
    pub stall: Account<'info, Stall>,
}

#[derive(Accounts)]
pub struct GovernStall<'info> {
    #[account(has_one = warden)]
    pub fair: Account<'info, Fair>,
    #[account(mut, has_one = fair)]
    pub stall: Account<'info, Stall>,
    pub warden: Signer<'info>,
}

#[account]
pub struct Fair { pub warden: Pubkey }

#[account]
pub struct Stall { pub fair: Pubkey, pub rent: u64, pub seen: u64 }
