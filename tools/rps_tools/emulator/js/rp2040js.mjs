// This module imports rp2040js. That is installed in the user's cache, where a bare import would
// not find it, so its entry file is given on the command line.
import { pathToFileURL } from 'node:url';

export const { BasePeripheral, RP2040 } = await import(pathToFileURL(process.argv[2]));
