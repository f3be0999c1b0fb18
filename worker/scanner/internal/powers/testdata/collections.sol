// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/token/ERC721/extensions/ERC721Pausable.sol";
import "@openzeppelin/contracts/access/Ownable.sol";

abstract contract Items {
    address public owner = msg.sender;
    uint256 public totalSupply;
    mapping(uint256 => address) public ownerOf;
    mapping(uint256 => address) public getApproved;
    mapping(address => uint256) public balanceOf;

    modifier onlyOwner() { require(msg.sender == owner); _; }
    function approve(address spender, uint256 id) external { require(ownerOf[id] == msg.sender); getApproved[id] = spender; }
    function transferFrom(address from, address to, uint256 id) public virtual {
        require(msg.sender == from || msg.sender == getApproved[id]);
        move(from, to, id);
    }
    function move(address from, address to, uint256 id) internal {
        require(ownerOf[id] == from && from != address(0));
        delete getApproved[id];
        balanceOf[from] -= 1;
        balanceOf[to] += 1;
        ownerOf[id] = to;
    }
}

contract ForSale is Items {
    function buy() external payable {
        require(msg.value == 1 ether);
        ownerOf[totalSupply++] = msg.sender;
        balanceOf[msg.sender] += 1;
    }
    function give(address to) external onlyOwner {
        require(totalSupply < 100);
        ownerOf[totalSupply++] = to;
        balanceOf[to] += 1; // power: mint bounded
    }
    function burn(uint256 id) external {
        require(ownerOf[id] == msg.sender);
        balanceOf[msg.sender] -= 1;
        delete ownerOf[id];
    }
}

contract Managed is Items {
    bool public paused;
    function pause(bool on) external onlyOwner { paused = on; } // power: block
    function recall(uint256 id) external onlyOwner { move(ownerOf[id], owner, id); } // power: seize
    function give(address to) external onlyOwner { ownerOf[totalSupply++] = to; balanceOf[to] += 1; } // power: mint
    function transferFrom(address from, address to, uint256 id) public override {
        require(!paused);
        super.transferFrom(from, to, id);
    }
}

contract NumbersItsItems is Items {
    function give(address to) external onlyOwner {
        uint256 id = totalSupply + 1;
        totalSupply = id;
        require(ownerOf[id] == address(0));
        ownerOf[id] = to;
        balanceOf[to] += 1; // power: mint
    }
}

contract OnAbsentBases is ERC721Pausable, Ownable {
    uint256 private next;
    constructor() ERC721("A", "A") Ownable(msg.sender) {}
    function give(address to) external onlyOwner { _safeMint(to, next++); } // power: mint
    function pause() external onlyOwner { _pause(); } // power: block
    function buy() external payable { require(msg.value == 1 ether); _safeMint(msg.sender, next++); }
}

contract TrustsItsPool is Items {
    address private pool;
    function setPool(address a) external onlyOwner { pool = a; }
    function transferFrom(address from, address to, uint256 id) public override {
        require(msg.sender == from || msg.sender == pool); // power: seize
        move(from, to, id);
    }
}

contract Editions {
    address public owner = msg.sender;
    bool public paused;
    mapping(uint256 => mapping(address => uint256)) private held;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    modifier onlyOwner() { require(msg.sender == owner); _; }
    function balanceOf(address a, uint256 id) external view returns (uint256) { return held[id][a]; }
    function setApprovalForAll(address a, bool on) external { isApprovedForAll[msg.sender][a] = on; }
    function safeTransferFrom(address from, address to, uint256 id, uint256 n, bytes calldata) public {
        require(!paused && (from == msg.sender || isApprovedForAll[from][msg.sender]));
        held[id][from] -= n;
        held[id][to] += n;
    }
    function safeBatchTransferFrom(address from, address to, uint256[] calldata ids, uint256[] calldata n, bytes calldata data) external {
        for (uint256 i; i < ids.length; i++) safeTransferFrom(from, to, ids[i], n[i], data);
    }
    function pause(bool on) external onlyOwner { paused = on; } // power: block
    function give(address to, uint256 id, uint256 n) external onlyOwner { held[id][to] += n; } // power: mint
    mapping(uint256 => uint256) public printed;
    function print(address to, uint256 id, uint256 n) external onlyOwner {
        require(printed[id] + n <= 500);
        printed[id] += n;
        held[id][to] += n; // power: mint bounded
    }
    function consume(address from, uint256 id, uint256 n) external onlyOwner { held[id][from] -= n; } // power: seize
}
