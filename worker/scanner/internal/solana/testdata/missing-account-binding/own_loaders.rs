use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn weigh(ctx: Context<Weigh>) -> Result<()> {
        let mut bins = ctx.remaining_accounts.iter().map(|info| Lean::<Bin>::try_from(info).unwrap());
        let cart = &mut ctx.accounts.cart;
        for (_, load) in cart.loads.iter().enumerate().filter(|(_, load)| load.count > 0) {
            let bin = bins.next().ok_or(Short)?;
            require_keys_eq!(load.bin, bin.address());
            cart.weight += load.count * bin.read()?.weight;
        }
        Ok(())
    }

    pub fn guess(ctx: Context<Weigh>) -> Result<()> {
        let listed = ctx.remaining_accounts.iter();
        let mut bins = listed.map(|info| Lean::<Bin>::try_from(info).unwrap()); // want `loads.bin`
        let cart = &mut ctx.accounts.cart;
        for load in cart.loads.iter() {
            let bin = bins.next().ok_or(Short)?;
            cart.weight += load.count * bin.read()?.weight;
        }
        Ok(())
    }

    // A fine is no load, so the bin need not be among those.
    pub fn fine(ctx: Context<Fine>) -> Result<()> {
        ctx.accounts.cart.fines += 1;
        ctx.accounts.bin.fines += 1;
        Ok(())
    }
}

struct Lean<'info, T> {
    info: AccountInfo<'info>,
    kind: PhantomData<T>,
}

impl<'info, T: Owner> Lean<'info, T> {
    fn try_from(info: &AccountInfo<'info>) -> Result<Self> {
        require_keys_eq!(*info.owner, T::owner());
        Ok(Self { info: info.clone(), kind: PhantomData })
    }

    fn address(&self) -> Pubkey {
        *self.info.key
    }

    fn read(&self) -> Result<Ref<T>> {
        Ok(Ref::map(self.info.try_borrow_data()?, |bytes| bytemuck::from_bytes(&bytes[8..])))
    }
}

#[derive(Accounts)]
pub struct Weigh<'info> {
    #[account(mut)]
    pub cart: Account<'info, Cart>,
}

#[derive(Accounts)]
pub struct Fine<'info> {
    pub depot: Account<'info, Depot>,
    #[account(mut, has_one = depot)]
    pub cart: Account<'info, Cart>,
    #[account(mut, has_one = depot)]
    pub bin: Account<'info, Bin>,
}

#[account]
pub struct Cart {
    pub depot: Pubkey,
    pub loads: [Load; 4],
    pub weight: u64,
    pub fines: u64,
}

pub struct Load {
    pub bin: Pubkey,
    pub count: u64,
}

#[account]
pub struct Bin {
    pub depot: Pubkey,
    pub weight: u64,
    pub fines: u64,
}
