use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn stamp(ctx: Context<Stamp>) -> Result<()> {
        require_keys_eq!(ctx.accounts.register.notary, ctx.accounts.official.key());
        ctx.accounts.register.stamps += 1;
        Ok(())
    }

    pub fn stamp_twice(ctx: Context<StampTwice>, sheets: u64) -> Result<()> {
        ctx.accounts.register.stamps += 2 * sheets;
        Ok(())
    }

    // Elsewhere anybody may be an official, so the name alone says nothing.
    pub fn ring(ctx: Context<Ring>) -> Result<()> {
        Ok(())
    }

    // A reader goes by another name, and does something else.
    pub fn browse(ctx: Context<Browse>) -> Result<()> {
        ctx.accounts.register.views += 1;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Stamp<'info> {
    #[account(mut)]
    pub register: Account<'info, Register>,
    pub official: Signer<'info>,
}

#[derive(Accounts)]
pub struct StampTwice<'info> {
    #[account(mut)]
    pub register: Account<'info, Register>,
    pub official: Signer<'info>, // want `unlike every other instruction`
}

#[derive(Accounts)]
pub struct Browse<'info> {
    #[account(mut)]
    pub register: Account<'info, Register>,
    pub reader: Signer<'info>,
}

#[derive(Accounts)]
pub struct Ring<'info> {
    pub official: Signer<'info>,
}

#[account]
pub struct Register {
    pub notary: Pubkey,
    pub stamps: u64,
    pub views: u64,
}
