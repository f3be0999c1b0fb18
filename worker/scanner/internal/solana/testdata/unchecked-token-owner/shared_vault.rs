use anchor_lang::prelude::*;

#[program]
pub mod grants {
    use super::*;

    pub fn award(ctx: Context<Award>, due: u64) -> Result<()> {
        ctx.accounts.grant.scholar = ctx.accounts.scholar.key();
        ctx.accounts.grant.due = due;
        Ok(())
    }

    pub fn release_anywhere(ctx: Context<Release>) -> Result<()> {
        let a = ctx.accounts;
        let due = std::mem::take(&mut a.grant.due);
        let parties = Transfer { from: a.fund.to_account_info(), to: a.purse.to_account_info(), authority: a.fund.to_account_info() };
        let call = CpiContext::new_with_signer(a.token_program.to_account_info(), parties, &[&[b"fund"]]);
        token::transfer(call, due) // want high `never looks at .grant.scholar.`
    }

    pub fn release(ctx: Context<Release>) -> Result<()> {
        let a = ctx.accounts;
        require_keys_eq!(a.stipend.owner, a.grant.scholar);
        let due = std::mem::take(&mut a.grant.due);
        let parties = Transfer { from: a.fund.to_account_info(), to: a.stipend.to_account_info(), authority: a.fund.to_account_info() };
        let call = CpiContext::new_with_signer(a.token_program.to_account_info(), parties, &[&[b"fund"]]);
        token::transfer(call, due)
    }
}

#[derive(Accounts)]
pub struct Award<'info> {
    #[account(mut, address = DEAN)]
    pub dean: Signer<'info>,
    pub scholar: UncheckedAccount<'info>,
    #[account(init, payer = dean, space = 48)]
    pub grant: Account<'info, Grant>,
    pub system_program: Program<'info, System>,
}

#[derive(Accounts)]
pub struct Release<'info> {
    #[account(mut)]
    pub grant: Account<'info, Grant>,
    #[account(mut, seeds = [b"fund"], bump)]
    pub fund: Account<'info, TokenAccount>,
    #[account(mut)]
    pub purse: Account<'info, TokenAccount>,
    #[account(mut)]
    pub stipend: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Grant { pub scholar: Pubkey, pub due: u64 }
