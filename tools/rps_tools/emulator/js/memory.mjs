// This module is the processor's way to flash and RAM: the emulator's hottest path. rp2040js would
// first look for a peripheral, or go through a DataView. Anything else, or unaligned, is still left
// to it.

const CACHED_FLASH = 0x10; // The top byte of an address that goes through the cache.
const FLASH_MASK = 0xffffff;
const MAIN_RAM = 0x20000000 >>> 18; // The first 256 kB.
const STACKS = 0x20040000 >>> 13; // The last 8 kB.
const RAM_MASK = 0x7ffff;

const inRam = (address) => address >>> 18 === MAIN_RAM || address >>> 13 === STACKS;

/** `cache` is told of each read from flash, unless it is null. */
export function shortenMemoryAccess(mcu, cache) {
  const { core, flash, sram } = mcu;
  const flashHalves = new Uint16Array(flash.buffer);
  const flashWords = new Uint32Array(flash.buffer);
  const ramWords = new Uint32Array(sram.buffer);

  core.readUint32 = (address) => {
    if (address >>> 24 === CACHED_FLASH) {
      cache?.touch(address);
      if (!(address & 3)) return flashWords[(address & FLASH_MASK) >> 2];
    } else if (inRam(address) && !(address & 3)) {
      return ramWords[(address & RAM_MASK) >> 2];
    }
    return mcu.readUint32(address);
  };
  core.readUint16 = (address) => {
    if (address >>> 24 === CACHED_FLASH) {
      cache?.touch(address);
      if (!(address & 1)) return flashHalves[(address & FLASH_MASK) >> 1];
    }
    return mcu.readUint16(address);
  };
  core.readUint8 = (address) => {
    if (address >>> 24 === CACHED_FLASH) cache?.touch(address);
    return mcu.readUint8(address);
  };
  core.writeUint32 = (address, value) => {
    if (inRam(address) && !(address & 3)) ramWords[(address & RAM_MASK) >> 2] = value;
    else mcu.writeUint32(address, value);
  };
}
