use anchor_lang::prelude::*;

const TAG: usize = 8;

impl Profile {
    const LEN: usize = 32 + 33 + Self::SCORES * 2;
    const SCORES: usize = 4;
}

impl Note {
    const LEN: usize = 32 + 4;
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = user, space = Profile::LEN)] // want medium `by 8,`
    pub untagged: Account<'info, Profile>,
    #[account(init, payer = user, space = TAG + Profile::LEN)]
    pub tagged: Account<'info, Profile>,
    #[account(init, payer = user, space = 8 + Profile::INIT_SPACE)]
    pub derived: Account<'info, Profile>,
    #[account(init, payer = user, space = 8 + Note::LEN)] // want `by 1,`
    pub miscounted: Account<'info, Note>,
    #[account(init, payer = user, space = Note::size(text.len()))]
    pub computed: Account<'info, Note>,
    pub user: Signer<'info>,
}

#[account]
pub struct Profile {
    pub owner: Pubkey,
    pub delegate: Option<Pubkey>,
    pub scores: [u16; 4],
}

#[account]
pub struct Note {
    pub owner: Pubkey,
    pub text: String,
    pub bump: u8,
}
