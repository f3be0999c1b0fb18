use anchor_lang::prelude::*;

pub fn reprice(ctx: Context<Reprice>) -> Result<()> {
    let bank = &mut ctx.accounts.bank;
    let feeds = ctx.remaining_accounts;
    bank.price = match bank.kind {
        Kind::Direct => {
            let feed = &feeds[0];
            require_keys_eq!(feed.key(), bank.sources[0]);
            Account::<Quote>::try_from(feed)?.value
        }
        Kind::Staked => {
            let feed = &feeds[0]; // want `compares .feed. with .bank.sources. in one case|never compares .feed.`
            Account::<Quote>::try_from(feed)?.value * 2
        }
    };
    Ok(())
}

pub fn enlist(ctx: Context<Enlist>) -> Result<()> {
    ctx.accounts.book.banks[0] = ctx.accounts.bank.key();
    Ok(())
}

// Each bank is followed by its feed, which it names. Nothing names the bank.
pub fn weigh(ctx: Context<Weigh>) -> Result<()> {
    let mut at = 0;
    ctx.accounts.book.banks.iter().for_each(|_| {
        let listed = Account::<Bank>::try_from(&ctx.remaining_accounts[at]).unwrap(); // want `^.weigh. .* .book.banks.`
        let source = &ctx.remaining_accounts[at + 1];
        assert!(source.key() == listed.sources[0]);
        at += 2;
    });
    ctx.accounts.book.weighed = true;
    Ok(())
}

pub fn weigh_own(ctx: Context<Weigh>) -> Result<()> {
    let mut at = 0;
    ctx.accounts.book.banks.iter().for_each(|address| {
        let listed = Account::<Bank>::try_from(&ctx.remaining_accounts[at]).unwrap();
        assert!(listed.key() == *address);
        let sources = &ctx.remaining_accounts[at + 1..];
        assert!(sources[0].key() == listed.sources[0]);
        at += 2;
    });
    ctx.accounts.book.weighed = true;
    Ok(())
}

#[derive(Accounts)]
pub struct Reprice<'info> {
    #[account(mut)]
    pub bank: Account<'info, Bank>,
}

#[derive(Accounts)]
pub struct Enlist<'info> {
    #[account(mut)]
    pub book: Account<'info, Book>,
    pub bank: Account<'info, Bank>,
}

#[derive(Accounts)]
pub struct Weigh<'info> {
    #[account(mut)]
    pub book: Account<'info, Book>,
}

#[account]
pub struct Bank {
    pub kind: Kind,
    pub sources: [Pubkey; 2],
    pub price: u64,
}

#[account]
pub struct Book {
    pub banks: [Pubkey; 8],
    pub weighed: bool,
}
