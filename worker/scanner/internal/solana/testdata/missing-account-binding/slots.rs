use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    /// The search ties the two only if the bank is found, and otherwise puts it in the list.
    pub fn lend_across(ctx: Context<LendAcross>, n: u64) -> Result<()> {
        ctx.accounts.book.enter(ctx.accounts.bank.key(), n)
    }

    pub fn lend(ctx: Context<Lend>, n: u64) -> Result<()> {
        ctx.accounts.book.enter(ctx.accounts.bank.key(), n)
    }

    /// What goes into a queue may be tested when it comes out.
    pub fn survey(ctx: Context<Survey>) -> Result<()> {
        let mut banks = VecDeque::new();
        for info in ctx.remaining_accounts {
            banks.push_back(Account::<Bank>::try_from(info)?);
        }
        while let Some(bank) = banks.pop_front() {
            require_keys_eq!(bank.group, ctx.accounts.group.key());
            ctx.accounts.group.banks += 1;
        }
        Ok(())
    }
}

impl Book {
    fn enter(&mut self, bank: Pubkey, n: u64) -> Result<()> {
        match self.slots.iter().position(|slot| slot.bank == bank) {
            Some(at) => self.slots[at].debt += n,
            None => self.slots[0] = Slot { bank, debt: n },
        }
        Ok(())
    }
}

#[derive(Accounts)]
pub struct LendAcross<'info> {
    pub group: Account<'info, Group>, // want `book.group`
    #[account(mut)]
    pub book: Account<'info, Book>,
    #[account(has_one = group)]
    pub bank: Account<'info, Bank>,
}

#[derive(Accounts)]
pub struct Lend<'info> {
    pub group: Account<'info, Group>,
    #[account(mut, has_one = group)]
    pub book: Account<'info, Book>,
    #[account(has_one = group)]
    pub bank: Account<'info, Bank>,
}

#[derive(Accounts)]
pub struct Survey<'info> {
    #[account(mut)]
    pub group: Account<'info, Group>,
}

#[account]
pub struct Group {
    pub banks: u64,
}

#[account]
pub struct Bank {
    pub group: Pubkey,
}

#[account]
pub struct Book {
    pub group: Pubkey,
    pub slots: Vec<Slot>,
}

pub struct Slot {
    pub bank: Pubkey,
    pub debt: u64,
}
