use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

pub fn enter(program_id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    match Order::try_from_slice(data)? {
        Order::Tune(pitch) => tune(program_id, accounts, pitch),
        Order::Detune(pitch) => detune(program_id, accounts, pitch),
    }
}

fn tune(program_id: &Pubkey, accounts: &[AccountInfo], pitch: u64) -> ProgramResult {
    let [organ_info, player] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    let organ = open(program_id, organ_info)?;
    assert!(player.is_signer && organ.player == *player.key);
    organ.pitch = pitch;
    Ok(())
}

// Borrowing each seed of a vector hands nothing to absent code.
fn detune(program_id: &Pubkey, accounts: &[AccountInfo], pitch: u64) -> ProgramResult {
    let [organ_info, player] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    let organ = open(program_id, organ_info)?;
    assert!(player.is_signer);
    organ.pitch = pitch; // want `records its .player.`
    Ok(())
}

fn open<'a>(program_id: &Pubkey, info: &'a AccountInfo) -> Result<&'a mut Organ, ProgramError> {
    let organ = from_bytes_mut::<Organ>(&mut info.data.borrow_mut());
    let owned = Vec::from_iter([b"organ".to_vec(), organ.church.to_bytes().to_vec()]);
    let seeds: Vec<&[u8]> = owned.iter().map(|seed| seed.as_slice()).collect();
    assert!(*info.key == Pubkey::find_program_address(&seeds, program_id).0);
    Ok(organ)
}

struct Organ {
    church: Pubkey,
    player: Pubkey,
    pitch: u64,
    pipes: u64,
}
