pragma solidity ^0.8.20;

import {Token as Coin} from "./Token.sol";

uint256 constant FEE = 3;
type Price is uint128;
error Sold(uint256 id);

interface IStall {
    function buy(uint256 id) external payable;
}

library Sums {
    function add(uint256 a) internal pure returns (uint256) { return a; }
}

/// Sells crabs.
contract Stall is IStall, Owned(1) {
    struct Crab { uint256 price; }
    enum State { Open, Shut }
    event Bought(address buyer);
    mapping(uint256 => Crab) public crabs;

    modifier open() { _; }

    constructor() {}

    receive() external payable {}

    function buy(uint256 id) external payable open {
        Crab memory crab = crabs[id];
        Sums.add(total(id));
        emit Bought(msg.sender);
    }
}
