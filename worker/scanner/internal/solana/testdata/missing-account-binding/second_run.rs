use anchor_lang::prelude::*;

// The further accounts are all the shelves, and then all their price tags.
pub fn appraise(ctx: Context<Appraise>) -> Result<()> {
    let (store, listed) = (&mut ctx.accounts.store, ctx.remaining_accounts);
    for (at, key) in store.shelves.iter().enumerate() {
        require_keys_eq!(listed[at].key(), *key);
        let shelf = Account::<Shelf>::try_from(&listed[at])?;
        require_keys_eq!(listed[at + store.shelves.len()].key(), shelf.tag);
        let tag = Account::<Tag>::try_from(&listed[at + store.shelves.len()])?;
        store.worth += shelf.count * tag.price;
    }
    Ok(())
}

pub fn guess(ctx: Context<Appraise>) -> Result<()> {
    let (store, listed) = (&mut ctx.accounts.store, ctx.remaining_accounts);
    for (at, key) in store.shelves.iter().enumerate() {
        require_keys_eq!(listed[at].key(), *key);
        let shelf = Account::<Shelf>::try_from(&listed[at])?;
        let tag = Account::<Tag>::try_from(&listed[at + store.shelves.len()])?; // want `.tag. with .shelf.tag.`
        store.worth += shelf.count * tag.price;
    }
    Ok(())
}

#[derive(Accounts)]
pub struct Appraise<'info> {
    #[account(mut)]
    pub store: Account<'info, Store>,
}

#[account]
pub struct Store {
    pub shelves: Vec<Pubkey>,
    pub worth: u64,
}

#[account]
pub struct Shelf {
    pub tag: Pubkey,
    pub count: u64,
}

#[account]
pub struct Tag {
    pub price: u64,
}
