use anchor_lang::prelude::*;

#[program]
pub mod club {
    use super::*;

    pub fn bar(ctx: Context<Govern>, barred: u8) -> Result<()> {
        ctx.accounts.member.barred = barred;
        Ok(())
    }

    pub fn rename(ctx: Context<Act>, alias: u64) -> Result<()> {
        require!(ctx.accounts.member.barred == 0, ClubError::Barred);
        ctx.accounts.member.alias = alias;
        Ok(())
    }

    pub fn cash_out(ctx: Context<Act>, amount: u64) -> Result<()> { // want medium `without testing .Member.barred.`
        ctx.accounts.member.credit -= amount;
        pay(ctx.accounts, amount)
    }

    pub fn take_prize(ctx: Context<Act>) -> Result<()> {
        require!(ctx.accounts.member.barred == 0, ClubError::Barred);
        ctx.accounts.member.prizes -= 1;
        pay(ctx.accounts, PRIZE)
    }

    // Nothing leaves the club.
    pub fn check_in(ctx: Context<Act>) -> Result<()> {
        ctx.accounts.member.visits += 1;
        Ok(())
    }
}

fn pay(a: &Act, amount: u64) -> Result<()> {
    let parties = Transfer { from: a.till.to_account_info(), to: a.purse.to_account_info(), authority: a.till.to_account_info() };
    token::transfer(CpiContext::new_with_signer(a.token_program.to_account_info(), parties, &[&[b"till"]]), amount)
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(address = STEWARD)]
    pub steward: Signer<'info>,
    #[account(mut)]
    pub member: Account<'info, Member>,
}

#[derive(Accounts)]
pub struct Act<'info> {
    pub holder: Signer<'info>,
    #[account(mut, has_one = holder)]
    pub member: Account<'info, Member>,
    #[account(mut, seeds = [b"till"], bump)]
    pub till: Account<'info, TokenAccount>,
    #[account(mut)]
    pub purse: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Member { pub holder: Pubkey, pub barred: u8, pub alias: u64, pub credit: u64, pub prizes: u64, pub visits: u64 }
