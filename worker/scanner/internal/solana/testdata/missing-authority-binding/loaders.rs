use pinocchio::{account_info::AccountInfo, program_error::ProgramError, ProgramResult};

pub fn enter(_id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    match data.split_first() {
        Some((0, data)) => Reprice::try_from((data, accounts))?.run(),
        Some((1, data)) => Restock::try_from((data, accounts))?.run(),
        _ => Err(ProgramError::InvalidInstructionData),
    }
}

struct Parties<'a> {
    shop: &'a AccountInfo,
    clerk: &'a AccountInfo,
}

impl<'a> TryFrom<&'a [AccountInfo]> for Parties<'a> {
    fn try_from(accounts: &'a [AccountInfo]) -> Result<Self, ProgramError> {
        let [shop, clerk] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
        if !clerk.is_signer() {
            return Err(ProgramError::MissingRequiredSignature);
        }
        Ok(Self { shop, clerk })
    }
}

struct Reprice<'a> {
    parties: Parties<'a>,
    price: u8,
}

impl<'a> TryFrom<(&'a [u8], &'a [AccountInfo])> for Reprice<'a> {
    fn try_from((data, accounts): (&'a [u8], &'a [AccountInfo])) -> Result<Self, ProgramError> {
        Ok(Self { parties: accounts.try_into()?, price: data[0] })
    }
}

impl Reprice<'_> {
    fn run(&self) -> ProgramResult {
        let mut shop = Shop::open(self.parties.shop)?;
        if &shop.head.clerk != self.parties.clerk.key() {
            return Err(ProgramError::IncorrectAuthority);
        }
        shop.head.price = self.price;
        Ok(())
    }
}

struct Restock<'a> {
    parties: Parties<'a>,
    stock: u8,
}

impl<'a> TryFrom<(&'a [u8], &'a [AccountInfo])> for Restock<'a> {
    fn try_from((data, accounts): (&'a [u8], &'a [AccountInfo])) -> Result<Self, ProgramError> {
        let parties = accounts.try_into()?;
        Ok(Self { parties, stock: data[0] })
    }
}

impl Restock<'_> {
    fn run(&self) -> ProgramResult {
        let mut shop = Shop::open(self.parties.shop)?;
        shop.head.stock = self.stock; // want `records its .clerk.`
        Ok(())
    }
}

struct Shop<H, S> {
    head: H,
    shelves: S,
}

type OpenShop<'a> = Shop<RefMut<'a, Head>, RefMut<'a, [u64]>>;

impl<'a> OpenShop<'a> {
    fn open(account: &'a AccountInfo) -> Result<Self, ProgramError> {
        let (head, shelves) = RefMut::map_split(account.try_borrow_mut_data()?, |bytes| {
            let (front, back) = bytes.split_at_mut(size_of::<Head>());
            (from_bytes_mut::<Head>(front), try_cast_slice_mut(back).unwrap())
        });
        Ok(Shop { head, shelves })
    }
}

struct Head {
    clerk: Pubkey,
    price: u8,
    stock: u8,
}
