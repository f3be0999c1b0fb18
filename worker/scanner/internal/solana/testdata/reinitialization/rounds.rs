use anchor_lang::prelude::*;

pub fn harvest(ctx: Context<Harvest>) -> Result<()> {
    let field = &mut ctx.accounts.field;
    if field.picked >= 1000 {
        field.picked = 0;
    } else {
        field.picked += 1;
    }
    Ok(())
}

pub fn sow(ctx: Context<Harvest>) -> Result<()> {
    ctx.accounts.field.picked = 0; // want `overwrites .field.picked.`
    Ok(())
}

#[derive(Accounts)]
pub struct Harvest<'info> {
    #[account(init_if_needed, payer = farmer, space = 16, seeds = [b"field"], bump)]
    pub field: Account<'info, Field>,
    pub farmer: Signer<'info>,
}

#[account]
pub struct Field {
    pub picked: u64,
}
