use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

#[program]
pub mod example {
    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.tab.holder = ctx.accounts.holder.key();
        Ok(())
    }

    pub fn cash_out(ctx: Context<CashOut>) -> Result<()> {
        let a = ctx.accounts;
        pay(&a.token_program, &a.vault, &a.to, &a.house, a.tab.owed)?;
        a.tab.owed = 0;
        Ok(())
    }

    pub fn wind_up(ctx: Context<WindUp>) -> Result<()> {
        let a = ctx.accounts;
        pay(&a.token_program, &a.vault, &a.target, &a.house, a.tab.owed)?; // want `although its .holder. need not sign`
        a.tab.owed = 0;
        Ok(())
    }

    // Both ends only agree with each other, so the bonus can be taken from the main vault.
    pub fn cash_out_both(ctx: Context<CashOutBoth>) -> Result<()> {
        let a = ctx.accounts;
        pay(&a.token_program, &a.vault, &a.to, &a.house, a.tab.owed)?;
        pay(&a.token_program, &a.bonus_vault, &a.bonus_to, &a.house, a.tab.bonus)?; // want `from .bonus_vault. on the program's own signature`
        a.tab.owed = 0;
        a.tab.bonus = 0;
        Ok(())
    }
}

fn pay(program: &Program<Token>, from: &Account<TokenAccount>, to: &Account<TokenAccount>, house: &Account<House>, sum: u64) -> Result<()> {
    let parties = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: house.to_account_info() };
    token::transfer(CpiContext::new_with_signer(program.to_account_info(), parties, &[&[b"house", &[house.bump]]]), sum)
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = holder, space = 100)]
    pub tab: Account<'info, Tab>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct CashOut<'info> {
    #[account(has_one = vault)]
    pub house: Account<'info, House>,
    #[account(mut, has_one = holder)]
    pub tab: Account<'info, Tab>,
    pub holder: Signer<'info>,
    pub vault: Account<'info, TokenAccount>,
    pub to: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct WindUp<'info> {
    #[account(has_one = vault, has_one = admin)]
    pub house: Account<'info, House>,
    #[account(mut)]
    pub tab: Account<'info, Tab>,
    pub admin: Signer<'info>,
    pub vault: Account<'info, TokenAccount>,
    pub target: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct CashOutBoth<'info> {
    #[account(has_one = vault)]
    pub house: Account<'info, House>,
    #[account(mut, has_one = holder)]
    pub tab: Account<'info, Tab>,
    pub holder: Signer<'info>,
    pub vault: Account<'info, TokenAccount>,
    pub to: Account<'info, TokenAccount>,
    pub bonus_vault: Account<'info, TokenAccount>,
    #[account(token::mint = bonus_vault.mint)]
    pub bonus_to: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct House {
    pub admin: Pubkey,
    pub vault: Pubkey,
    pub bump: u8,
}

#[account]
pub struct Tab {
    pub holder: Pubkey,
    pub owed: u64,
    pub bonus: u64,
}
