use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn relabel(ctx: Context<Relabel>, text: [u8; 16]) -> Result<()> {
        ctx.accounts.sign.text.copy_from_slice(&text);
        Ok(())
    }

    pub fn copy_tiers(ctx: Context<CopyTiers>) -> Result<()> {
        ctx.accounts.to.tiers = ctx.accounts.from.tiers;
        Ok(())
    }

    // The caller only says how far a crank goes.
    pub fn age(ctx: Context<Age>, most: u8) -> Result<()> {
        let sign = &mut ctx.accounts.sign;
        for _ in 0..most {
            if sign.seen_at < Clock::get()?.unix_timestamp {
                sign.seen_at += 60;
            }
        }
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Relabel<'info> {
    pub editor: Signer<'info>, // want `anyone can decide on .sign.text.`
    #[account(mut)]
    pub sign: Account<'info, Signboard>,
}

#[derive(Accounts)]
pub struct CopyTiers<'info> {
    pub curator: Signer<'info>, // want `anyone can decide on .to.tiers.`
    #[account(constraint = from.key() != to.key())]
    pub from: Account<'info, Signboard>,
    #[account(mut)]
    pub to: Account<'info, Signboard>,
}

#[derive(Accounts)]
pub struct Age<'info> {
    pub keeper: Signer<'info>,
    #[account(mut)]
    pub sign: Account<'info, Signboard>,
}

#[account]
pub struct Signboard {
    pub text: [u8; 16],
    pub tiers: [u16; 4],
    pub seen_at: i64,
}
