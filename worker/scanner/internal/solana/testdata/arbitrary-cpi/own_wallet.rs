use anchor_lang::prelude::*;

#[program]
pub mod purse {
    // The address is one badge's alone, and its holder says what it does.
    pub fn spend(ctx: Context<Spend>, data: Vec<u8>) -> Result<()> {
        let call = Instruction { program_id: ctx.accounts.target.key(), accounts: vec![], data };
        let badge = ctx.accounts.badge.key();
        invoke_signed(&call, ctx.remaining_accounts, &[&[b"purse", badge.as_ref(), &[1]]])?; // want low `.target.`
        Ok(())
    }

    pub fn spend_shared(ctx: Context<Spend>, data: Vec<u8>) -> Result<()> {
        let call = Instruction { program_id: ctx.accounts.target.key(), accounts: vec![], data };
        invoke_signed(&call, ctx.remaining_accounts, &[&[b"purse", &[1]]])?; // want high `.target.`
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Spend<'info> {
    #[account(has_one = holder)]
    pub badge: Account<'info, Badge>,
    pub holder: Signer<'info>,
    pub target: UncheckedAccount<'info>,
}
