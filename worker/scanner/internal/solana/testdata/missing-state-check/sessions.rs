use anchor_lang::prelude::*;

#[program]
pub mod desk {
    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.book.holder = ctx.accounts.holder.key();
        Ok(())
    }

    pub fn begin(ctx: Context<Own>, end: u64) -> Result<()> {
        let last = load_instruction_at_checked(end as usize, &ctx.remaining_accounts[0])?;
        require_keys_eq!(last.program_id, crate::ID);
        require!(ctx.accounts.book.bits & ON_LOAN == 0, DeskError::Nested);
        ctx.accounts.book.bits |= ON_LOAN;
        Ok(())
    }

    pub fn finish(ctx: Context<Own>) -> Result<()> {
        require!(ctx.accounts.book.debt <= ctx.accounts.book.cover, DeskError::Short);
        ctx.accounts.book.bits &= !ON_LOAN;
        Ok(())
    }

    pub fn hand_over(ctx: Context<HandOver>) -> Result<()> { // want `without testing .Book.bits & ON_LOAN.`
        ctx.accounts.next.debt = ctx.accounts.book.debt;
        ctx.accounts.book.debt = 0;
        Ok(())
    }

    pub fn hand_over_at_rest(ctx: Context<HandOver>) -> Result<()> {
        require!(ctx.accounts.book.bits & ON_LOAN == 0, DeskError::Nested);
        ctx.accounts.next.debt = ctx.accounts.book.debt;
        ctx.accounts.book.debt = 0;
        Ok(())
    }

    // A copy leaves the debt where it is.
    pub fn mirror(ctx: Context<HandOver>) -> Result<()> {
        ctx.accounts.next.debt = ctx.accounts.book.debt;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = holder, space = 100)]
    pub book: Account<'info, Book>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct Own<'info> {
    #[account(mut, has_one = holder)]
    pub book: Account<'info, Book>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct HandOver<'info> {
    #[account(mut, has_one = holder)]
    pub book: Account<'info, Book>,
    #[account(init, payer = holder, space = 100)]
    pub next: Account<'info, Book>,
    pub holder: Signer<'info>,
}

const ON_LOAN: u64 = 2;

#[account]
pub struct Book {
    pub holder: Pubkey,
    pub bits: u64,
    pub debt: u64,
    pub cover: u64,
}
